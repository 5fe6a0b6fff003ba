/** The command line's entry point: it parses the arguments, runs one command, and words what went wrong. */
package dev.chestnut.cli;
