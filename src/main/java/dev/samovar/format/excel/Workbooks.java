package dev.samovar.format.excel;

import dev.samovar.format.Endings;
import dev.samovar.format.Input;
import dev.samovar.problem.Failure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.Locale;

/** Tells what a file really is: many programs save a web page or plain text under the name of an .xls. */
final class Workbooks {
    private static final int SAMPLE_BYTES = 4096;

    enum Content {
        XLSX,
        XLS,
        XML_SPREADSHEET,
        HTML,
        TEXT
    }

    private Workbooks() {}

    static Content contentOf(Input input) {
        byte[] sample;
        try (InputStream bytes = input.open()) {
            sample = bytes.readNBytes(SAMPLE_BYTES);
        } catch (IOException e) {
            throw input.unreadable(e);
        }
        String raw = new String(sample, StandardCharsets.ISO_8859_1);
        if (raw.startsWith("PK\3\4") || raw.startsWith("PK\5\6")) {
            return Content.XLSX;
        }
        if (raw.startsWith("\u00D0\u00CF\u0011\u00E0")) {
            return Content.XLS;
        }
        boolean utf16 = raw.startsWith("\u00FF\u00FE") || raw.startsWith("\u00FE\u00FF");
        String text = new String(sample, utf16 ? StandardCharsets.UTF_16 : StandardCharsets.UTF_8)
                .replace("\uFEFF", "")
                .strip()
                .toLowerCase(Locale.ROOT);
        if (text.startsWith("<") && text.contains(":office:spreadsheet") && !text.contains("<html")) {
            return Content.XML_SPREADSHEET;
        }
        if (text.matches("(?s)(?=<).*<(!doctype html|html|table|meta|style|head|body|div)\\b.*")) {
            return Content.HTML;
        }
        if (text.startsWith("mime-version:")) {
            throw unsupported(input, "a web archive");
        }
        if (sample.length == 0) {
            throw new Failure(input.at(0), "the file is empty.", "");
        }
        if (text.contains("\0")
                || text.startsWith("<?xml")
                || Endings.ofContent(input.name()).matches("xls[xm]")) {
            throw new Failure(
                    input.at(0),
                    "this is not an Excel workbook, or its beginning is damaged.",
                    "Get a whole copy of it. If it is delimited text, read it with  csv:");
        }
        return Content.TEXT;
    }

    static Failure unsupported(Input input, String what) {
        return new Failure(
                input.at(0),
                "this is " + what + ", which cannot be read.",
                "Open it in a spreadsheet and save it as .xlsx.");
    }
}
