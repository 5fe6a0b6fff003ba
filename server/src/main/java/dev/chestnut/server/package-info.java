/** Starts and stops the server, and lets other processes find it. */
package dev.chestnut.server;
