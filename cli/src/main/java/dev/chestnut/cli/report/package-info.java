/** How each kind of result reads, in every format. */
package dev.chestnut.cli.report;
