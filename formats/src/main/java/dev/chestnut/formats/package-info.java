/** Files to rows and back. The classes of this package are the way in; those below it do the work. */
package dev.chestnut.formats;
