/** What schemas, types and names mean, apart from any store. */
package dev.chestnut.core.schema;
