/** Which embedding model a table uses, and the models that are open. */
package dev.chestnut.core.model;
