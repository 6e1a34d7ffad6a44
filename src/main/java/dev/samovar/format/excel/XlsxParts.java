package dev.samovar.format.excel;

import dev.samovar.format.excel.Book.Heading;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The XML of a new .xlsx, apart from its rows. */
final class XlsxParts {
    static final String SHEET_END = "</sheetData></worksheet>";

    private static final String DECLARATION = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n";
    private static final String SCHEMAS = "http://schemas.openxmlformats.org/";
    private static final String MAIN = " xmlns=\"" + SCHEMAS + "spreadsheetml/2006/main\"";
    private static final String RELATIONSHIPS = SCHEMAS + "officeDocument/2006/relationships";

    /** Lower numbers belong to Excel's built-in formats. */
    private static final int FIRST_OWN_FORMAT = 164;

    private static final int BUILT_IN_TEXT_FORMAT = 49;

    private XlsxParts() {}

    static String sheetPath(int index) {
        return "xl/worksheets/sheet" + (index + 1) + ".xml";
    }

    /** All parts but the sheets, by path. There is a style for each format, and then one for headers. */
    static Map<String, String> around(List<String> sheetNames, List<String> formats) {
        StringBuilder types = new StringBuilder();
        StringBuilder sheets = new StringBuilder();
        StringBuilder links = new StringBuilder();
        for (int index = 0; index < sheetNames.size(); index++) {
            int id = index + 1;
            types.append(contentType(sheetPath(index), "worksheet"));
            sheets.append("<sheet name=\"" + XmlText.escape(sheetNames.get(index)) + "\" sheetId=\"" + id
                    + "\" r:id=\"rId" + id + "\"/>");
            links.append(link(id, "worksheet", sheetPath(index).substring("xl/".length())));
        }
        Map<String, String> parts = new LinkedHashMap<>();
        parts.put(
                "[Content_Types].xml",
                DECLARATION + "<Types xmlns=\"" + SCHEMAS + "package/2006/content-types\">"
                        + "<Default Extension=\"rels\""
                        + " ContentType=\"application/vnd.openxmlformats-package.relationships+xml\"/>"
                        + "<Default Extension=\"xml\" ContentType=\"application/xml\"/>"
                        + contentType("xl/workbook.xml", "sheet.main") + contentType("xl/styles.xml", "styles") + types
                        + "</Types>");
        parts.put("_rels/.rels", links(link(1, "officeDocument", "xl/workbook.xml")));
        parts.put(
                "xl/workbook.xml",
                DECLARATION + "<workbook" + MAIN + " xmlns:r=\"" + RELATIONSHIPS + "\">"
                        + "<bookViews><workbookView/></bookViews><sheets>" + sheets + "</sheets></workbook>");
        parts.put("xl/_rels/workbook.xml.rels", links(links + link(sheetNames.size() + 1, "styles", "styles.xml")));
        parts.put("xl/styles.xml", styles(formats));
        return parts;
    }

    private static String contentType(String path, String kind) {
        return "<Override PartName=\"/" + path
                + "\" ContentType=\"application/vnd.openxmlformats-officedocument.spreadsheetml." + kind + "+xml\"/>";
    }

    private static String links(String links) {
        return DECLARATION + "<Relationships xmlns=\"" + SCHEMAS + "package/2006/relationships\">" + links
                + "</Relationships>";
    }

    private static String link(int id, String kind, String target) {
        return "<Relationship Id=\"rId" + id + "\" Type=\"" + RELATIONSHIPS + "/" + kind + "\" Target=\"" + target
                + "\"/>";
    }

    private static String styles(List<String> formats) {
        StringBuilder codes = new StringBuilder();
        StringBuilder styles = new StringBuilder(style(0, 0) + style(BUILT_IN_TEXT_FORMAT, 0));
        for (int index = Looks.TEXT + 1; index < formats.size(); index++) {
            int id = FIRST_OWN_FORMAT + index;
            codes.append("<numFmt numFmtId=\"" + id + "\" formatCode=\"" + XmlText.escape(formats.get(index)) + "\"/>");
            styles.append(style(id, 0));
        }
        String font = "<sz val=\"11\"/><name val=\"Calibri\"/><family val=\"2\"/>";
        return DECLARATION + "<styleSheet" + MAIN + ">"
                + "<numFmts count=\"" + (formats.size() - 2) + "\">" + codes + "</numFmts>"
                + "<fonts count=\"2\"><font>" + font + "</font><font><b/>" + font + "</font></fonts>"
                + "<fills count=\"2\"><fill><patternFill patternType=\"none\"/></fill>"
                + "<fill><patternFill patternType=\"gray125\"/></fill></fills>"
                + "<borders count=\"1\"><border><left/><right/><top/><bottom/><diagonal/></border></borders>"
                + "<cellStyleXfs count=\"1\"><xf numFmtId=\"0\" fontId=\"0\" fillId=\"0\" borderId=\"0\"/></cellStyleXfs>"
                + "<cellXfs count=\"" + (formats.size() + 1) + "\">" + styles + style(0, 1) + "</cellXfs>"
                + "<cellStyles count=\"1\"><cellStyle name=\"Normal\" xfId=\"0\" builtinId=\"0\"/></cellStyles>"
                + "</styleSheet>";
    }

    private static String style(int format, int font) {
        return "<xf numFmtId=\"" + format + "\" fontId=\"" + font
                + "\" fillId=\"0\" borderId=\"0\" xfId=\"0\" applyNumberFormat=\"1\" applyFont=\"1\"/>";
    }

    /** A sheet up to and including its header. */
    static String sheetTop(List<Heading> headings, Widths widths, int lastRow, boolean selected, int headerStyle) {
        StringBuilder columns = new StringBuilder();
        StringBuilder header = new StringBuilder();
        for (int position = 0; position < headings.size(); position++) {
            columns.append("<col min=\"" + (position + 1) + "\" max=\"" + (position + 1) + "\" width=\""
                    + widths.of(position) + "\" customWidth=\"1\"/>");
            header.append("<c r=\"" + CellNames.of(position, 1) + "\" s=\"" + headerStyle
                    + "\" t=\"inlineStr\"><is><t xml:space=\"preserve\">"
                    + XmlText.escape(headings.get(position).name()) + "</t></is></c>");
        }
        return DECLARATION + "<worksheet" + MAIN + ">"
                + "<dimension ref=\"A1:" + CellNames.of(Math.max(0, headings.size() - 1), lastRow) + "\"/>"
                + "<sheetViews><sheetView" + (selected ? " tabSelected=\"1\"" : "") + " workbookViewId=\"0\">"
                + "<pane ySplit=\"1\" topLeftCell=\"A2\" activePane=\"bottomLeft\" state=\"frozen\"/>"
                + "</sheetView></sheetViews>"
                + (headings.isEmpty() ? "" : "<cols>" + columns + "</cols>")
                + "<sheetData><row r=\"1\">" + header + "</row>";
    }
}
