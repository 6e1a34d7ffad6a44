/** What JSON, XML and HTML share: records that a path picks from a document, and fields within them. */
package dev.samovar.format.document;
