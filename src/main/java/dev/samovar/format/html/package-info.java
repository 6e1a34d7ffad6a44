/** Tables and repeated elements of web pages. */
package dev.samovar.format.html;
