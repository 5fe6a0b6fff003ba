/** Works out what a column of text holds, and turns its cells into the plain forms that are stored. */
package dev.chestnut.formats.types;
