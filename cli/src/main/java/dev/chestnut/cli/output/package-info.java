/** The standard streams and output files, and the forms that results take on them. Knows no command. */
package dev.chestnut.cli.output;
