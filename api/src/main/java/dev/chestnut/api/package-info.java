/**
 * The {@link dev.chestnut.api.Chestnut} interface and its records.
 *
 * <p>This package only grows. An interface may gain methods, an enum constants, and a record components, in which case
 * its former constructors stay. So implement no interface but {@link dev.chestnut.api.Progress}, give a {@code switch} a
 * default, and read records by their accessors, not by patterns.
 */
package dev.chestnut.api;
