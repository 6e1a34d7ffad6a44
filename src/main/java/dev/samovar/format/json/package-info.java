/** JSON: arrays, lines and scripts that hold a value. */
package dev.samovar.format.json;
