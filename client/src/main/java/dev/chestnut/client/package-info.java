/** The Java SDK: {@link dev.chestnut.client.ChestnutClient} is a {@link dev.chestnut.api.Chestnut} behind a URL. */
package dev.chestnut.client;
