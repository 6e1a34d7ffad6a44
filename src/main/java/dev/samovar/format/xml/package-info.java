/** XML documents. Nothing outside a document is ever loaded. */
package dev.samovar.format.xml;
