/** The engine over a set of ports: snapshots for readers, and the work that writes leave owed. */
package dev.chestnut.core.engine;
