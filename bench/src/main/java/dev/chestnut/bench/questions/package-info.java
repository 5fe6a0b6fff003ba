/** Ordinary questions, put through MCP and checked against SQLite. */
package dev.chestnut.bench.questions;
