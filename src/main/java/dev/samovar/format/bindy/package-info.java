/** Text whose records are described by a class with Camel Bindy annotations. */
package dev.samovar.format.bindy;
