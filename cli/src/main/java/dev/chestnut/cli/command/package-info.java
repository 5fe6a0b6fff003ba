/** The commands and their options. Each talks only to {@link dev.chestnut.api.Chestnut}. */
package dev.chestnut.cli.command;
