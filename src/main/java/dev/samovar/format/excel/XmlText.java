package dev.samovar.format.excel;

import dev.samovar.data.ByteBuilder;
import dev.samovar.data.Bytes;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;

/** Text as an .xlsx holds it: XML, in which {@code _xHHHH_} also stands for one character. */
final class XmlText {
    private static final int ESCAPE_LENGTH = 7;

    private XmlText() {}

    /** For an element or a quoted attribute. */
    static String escape(String text) {
        return escapeCharacters(text)
                .replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;")
                .replace("\r", "&#13;");
    }

    /** Escapes only what XML cannot hold, and what would be taken for such an escape. */
    static String escapeCharacters(String text) {
        StringBuilder escaped = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            char c = text.charAt(at);
            if ((c < ' ' && c != '\t' && c != '\n' && c != '\r') || c >= 0xFFFE || beginsEscape(text, at)) {
                escaped.append("_x")
                        .append(HexFormat.of().withUpperCase().toHexDigits(c))
                        .append('_');
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }

    /** The closing {@code _} is not looked for, since the escape of the next character could supply it. */
    private static boolean beginsEscape(String text, int at) {
        if (!text.startsWith("_x", at) || at + ESCAPE_LENGTH > text.length()) {
            return false;
        }
        return text.substring(at + 2, at + 6).chars().allMatch(HexFormat::isHexDigit);
    }

    /** Decodes each {@code _xHHHH_} at the end of a builder, from {@code start} on. */
    static void unescape(ByteBuilder out, int start) {
        if (Bytes.indexOf(out.array(), start, out.size() - ESCAPE_LENGTH + 1, '_') < 0) {
            return;
        }
        String text = new String(out.array(), start, out.size() - start, StandardCharsets.UTF_8);
        StringBuilder plain = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); ) {
            boolean escape = beginsEscape(text, at) && text.charAt(at + ESCAPE_LENGTH - 1) == '_';
            plain.append(escape ? (char) HexFormat.fromHexDigits(text, at + 2, at + 6) : text.charAt(at));
            at += escape ? ESCAPE_LENGTH : 1;
        }
        out.setSize(start);
        out.add(plain.toString());
    }

    /** Adds UTF-8 text as an element's content. */
    static void write(byte[] bytes, int start, int length, ByteBuilder out) {
        if (isPlain(bytes, start, length)) {
            out.addValue(bytes, start, length);
        } else {
            out.add(escape(new String(bytes, start, length, StandardCharsets.UTF_8)));
        }
    }

    private static boolean isPlain(byte[] bytes, int start, int length) {
        for (int done = 0; done < length; done += 8) {
            long word = Bytes.word(bytes, start + done);
            long next = Bytes.word(bytes, start + done + 1);
            long special = Bytes.bytesBelow(word, ' ')
                    | Bytes.equalBytes(word | Bytes.repeated('<' ^ '>'), Bytes.repeated('>'))
                    | Bytes.equalBytes(word, Bytes.repeated('&'))
                    | (Bytes.equalBytes(word, Bytes.repeated('_')) & Bytes.equalBytes(next, Bytes.repeated('x')))
                    | (Bytes.equalBytes(word, Bytes.repeated(0xEF)) & Bytes.equalBytes(next, Bytes.repeated(0xBF)));
            if ((special & Bytes.firstBytes(Math.min(8, length - done))) != 0) {
                return false;
            }
        }
        return true;
    }
}
