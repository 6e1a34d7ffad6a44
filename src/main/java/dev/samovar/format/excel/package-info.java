/**
 * Excel workbooks. The sheets of an .xlsx are read and rendered here, block by block on all cores; .xls files and
 * templates go through Apache POI, which loads only for them.
 */
package dev.samovar.format.excel;
