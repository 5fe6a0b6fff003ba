/**
 * What exists: each tenant's schemas, collections, tables and generations, and the keys and configuration.
 *
 * <p>A tenant is one JSON entry in the {@link dev.chestnut.core.spi.Catalog}, so any change to it is atomic, such as
 * swapping a table's rows together with its schema. The classes named {@code ...Record} are that JSON: their field names
 * are part of the storage format. A change reads a private copy, edits it and writes it back by compare-and-set.
 *
 * <p>Some records of other packages are stored as they are, so their components are part of the format too: {@code TableId},
 * {@code VectorSpace}, and the API's {@code ApiKey}, {@code RejectedRows} and {@code Rejections.Entry}.
 */
package dev.chestnut.core.catalog;
