/** Any Camel endpoint as a source or target, with the bytes in one of the file formats. */
package dev.samovar.format.endpoint;
