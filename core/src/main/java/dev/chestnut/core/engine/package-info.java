/** Wires the layers together over one back end, and admits calls. */
package dev.chestnut.core.engine;
