/** Chestnut as a library. {@link dev.chestnut.runtime.Embedded} opens one. */
package dev.chestnut.runtime;
