/** Turns a file of any format into headings and rows of text. It knows nothing of types or schemas. */
package dev.chestnut.formats.read;
