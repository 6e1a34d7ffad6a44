/** Sources that read no file: their rows stand in the route. */
package dev.samovar.format.inline;
