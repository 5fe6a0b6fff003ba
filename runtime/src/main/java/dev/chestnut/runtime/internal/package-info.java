/** For Chestnut's own modules. Nothing here is promised to stay. */
package dev.chestnut.runtime.internal;
