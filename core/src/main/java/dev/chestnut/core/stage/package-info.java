/** The four stages that every write passes through. They know no transport, and each may see a batch twice. */
package dev.chestnut.core.stage;
