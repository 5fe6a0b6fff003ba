/**
 * The {@link dev.chestnut.api.Chestnut} interface and its records.
 *
 * <p>An interface may gain methods, an enum constants, and a record components. No record's constructor is kept. So
 * implement no interface but {@link dev.chestnut.api.Progress}, give a {@code switch} a default, read results by their
 * accessors, not by patterns, and build requests by their factories, builders and withers.
 */
package dev.chestnut.api;
