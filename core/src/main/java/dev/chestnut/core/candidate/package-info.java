/** Where the candidate values and rows of a search come from. */
package dev.chestnut.core.candidate;
