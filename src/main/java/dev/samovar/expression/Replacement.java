package dev.samovar.expression;

import dev.samovar.data.BadValue;
import dev.samovar.data.ByteBuilder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;

/** What takes a match's place: text in which {@code $1} or {@code \1} is a group, and a backslash escapes a sign. */
final class Replacement {
    /** The text before each group, and after the last. */
    private final List<byte[]> texts = new ArrayList<>();

    private final List<Integer> groups = new ArrayList<>();

    Replacement(String written) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < written.length(); at++) {
            char sign = written.charAt(at);
            char next = at + 1 < written.length() ? written.charAt(at + 1) : ' ';
            if ((sign == '$' || sign == '\\') && next >= '0' && next <= '9') {
                texts.add(text.toString().getBytes(StandardCharsets.UTF_8));
                text.setLength(0);
                groups.add(next - '0');
                at++;
            } else {
                at += sign == '\\' && (next == '$' || next == '\\') ? 1 : 0;
                text.append(written.charAt(at));
            }
        }
        texts.add(text.toString().getBytes(StandardCharsets.UTF_8));
    }

    void write(Search search, ByteBuilder out) {
        for (int i = 0; i < groups.size(); i++) {
            writeGroup(search, groups.get(i), out.add(texts.get(i)));
        }
        out.add(texts.get(groups.size()));
    }

    static void writeGroup(Search search, int group, ByteBuilder out) {
        Matcher match = search.match();
        if (group < 0 || group > match.groupCount()) {
            throw new BadValue(
                    "the regular expression has no group " + group + ". A dollar sign before a digit is written \\$");
        }
        search.write(match.start(group), match.end(group), out);
    }
}
