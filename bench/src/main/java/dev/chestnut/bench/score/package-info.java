/** Puts tasks to the real engine, and to the methods that it is compared with. */
package dev.chestnut.bench.score;
