package dev.samovar.format.excel;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** An .xlsx of one sheet, made of XML as it is given. */
public final class RawWorkbook {
    public static final String SHEET = "xl/worksheets/a.xml";

    private final Map<String, byte[]> parts = new LinkedHashMap<>();

    public RawWorkbook(String rows) {
        String link =
                "<Relationship Id='%s' Type='http://purl.oclc.org/ooxml/officeDocument/relationships/%s' Target='%s'/>";
        part(
                "_rels/.rels",
                "<Relationships>" + link.formatted("w", "officeDocument", "xl/workbook.xml") + "</Relationships>");
        part(
                "xl/_rels/workbook.xml.rels",
                "<Relationships>" + link.formatted("s", "worksheet", "/" + SHEET) + "</Relationships>");
        properties("");
        sheet(rows, "");
    }

    /** A row of inline text cells. */
    static String row(String... texts) {
        StringBuilder row = new StringBuilder("<row>");
        for (String text : texts) {
            row.append(text.isEmpty() ? "<c s='1'/>" : "<c t='inlineStr'><is><t>" + text + "</t></is></c>");
        }
        return row + "</row>";
    }

    RawWorkbook properties(String attributes) {
        return part(
                "xl/workbook.xml",
                "<workbook><workbookPr " + attributes + "/><sheets><sheet name='A' r:id='s'/></sheets></workbook>");
    }

    RawWorkbook sheet(String rows, String after) {
        return part(
                SHEET,
                "<?xml version='1.0'?>\n<worksheet><sheetData>" + rows + "</sheetData>" + after + "</worksheet>");
    }

    public RawWorkbook strings(String items) {
        return part("xl/sharedStrings.xml", "<sst>" + items + "</sst>");
    }

    /** Gives style 1 a built-in format, by its number, or a format code. */
    public RawWorkbook format(String format) {
        boolean builtIn = format.matches("[1-9]\\d*");
        return part(
                "xl/styles.xml",
                "<styleSheet><numFmts><numFmt numFmtId='200' formatCode='" + format + "'/></numFmts>"
                        + "<cellStyleXfs><xf numFmtId='14'/></cellStyleXfs><cellXfs><xf/><xf numFmtId='"
                        + (builtIn ? format : "200") + "'/></cellXfs></styleSheet>");
    }

    RawWorkbook part(String path, String xml) {
        return part(path, xml.getBytes(StandardCharsets.UTF_8));
    }

    public RawWorkbook part(String path, byte[] content) {
        parts.put(path, content);
        return this;
    }

    public byte[] bytes() {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
            zip.setLevel(1);
            for (Map.Entry<String, byte[]> part : parts.entrySet()) {
                zip.putNextEntry(new ZipEntry(part.getKey()));
                zip.write(part.getValue());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
