/** Labelled matching tasks: reading them, generating them, and scoring a method's answers to them. */
package dev.chestnut.bench.tasks;
