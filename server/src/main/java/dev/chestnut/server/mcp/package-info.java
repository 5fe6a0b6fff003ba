/** The Model Context Protocol: three read-only tools, on standard input and output or over HTTP. */
package dev.chestnut.server.mcp;
