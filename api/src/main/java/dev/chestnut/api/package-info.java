/** The {@link dev.chestnut.api.Chestnut} interface and its records. No other package's types are promised to stay. */
package dev.chestnut.api;
