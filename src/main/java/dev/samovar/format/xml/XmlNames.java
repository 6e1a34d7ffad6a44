package dev.samovar.format.xml;

import com.ctc.wstx.util.XmlChars;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Column names as element names. As in SQL/XML, a character that a name cannot have is spelt like {@code _x0020_}. */
final class XmlNames {
    private static final Pattern ESCAPE = Pattern.compile("_x([0-9A-F]{4})_");

    private XmlNames() {}

    static String encode(String name) {
        StringBuilder encoded = new StringBuilder();
        for (int at = 0; at < name.length(); at++) {
            char character = name.charAt(at);
            if (fits(character, at == 0)
                    && !ESCAPE.matcher(name).region(at, name.length()).lookingAt()) {
                encoded.append(character);
            } else {
                encoded.append("_x")
                        .append(HexFormat.of().withUpperCase().toHexDigits(character))
                        .append('_');
            }
        }
        return encoded.isEmpty() ? "_" : encoded.toString();
    }

    private static boolean fits(char character, boolean first) {
        if (character < 0x80) {
            return Character.isLetter(character)
                    || character == '_'
                    || (!first && (Character.isDigit(character) || character == '-' || character == '.'));
        }
        return !Character.isSurrogate(character)
                && (first ? XmlChars.is10NameStartChar(character) : XmlChars.is10NameChar(character));
    }

    static String decode(String name) {
        return !name.contains("_x")
                ? name
                : ESCAPE.matcher(name)
                        .replaceAll(escape -> Matcher.quoteReplacement(
                                String.valueOf((char) HexFormat.fromHexDigits(escape.group(1)))));
    }
}
