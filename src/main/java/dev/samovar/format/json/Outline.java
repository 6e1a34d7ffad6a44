package dev.samovar.format.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonStreamContext;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Where a document has what could be records.
 *
 * @param lists the paths of its first arrays of objects
 * @param keys the paths of the first keys at its top
 * @param single whether it is one value, and not several one after another
 */
record Outline(List<String> lists, List<String> keys, boolean single) {
    private static final int MOST_PATHS = 20;
    private static final Pattern PLAIN_KEY = Pattern.compile("[\\p{L}\\p{N}_-]+");

    /** Reads the first value. */
    static Outline of(JsonText text) throws IOException {
        JsonParser parser = text.parser();
        Set<String> lists = new LinkedHashSet<>();
        List<String> keys = new ArrayList<>();
        try (text) {
            for (JsonToken token = text.next(); token != null; token = text.next()) {
                JsonStreamContext context = parser.getParsingContext();
                if (context.inRoot()) {
                    break;
                }
                if (token == JsonToken.START_OBJECT && context.getParent().inArray()) {
                    if (context.getParent().getCurrentIndex() == 0 && lists.size() < MOST_PATHS) {
                        lists.add(pathOf(context.getParent()));
                    }
                } else if (token == JsonToken.FIELD_NAME
                        && context.getNestingDepth() == 1
                        && keys.size() < MOST_PATHS) {
                    keys.add(pathOf(context));
                }
            }
            return new Outline(List.copyOf(lists), keys, text.next() == null);
        } catch (JsonProcessingException e) {
            throw text.failure(e);
        }
    }

    private static String pathOf(JsonStreamContext context) {
        if (context.inRoot()) {
            return "$";
        }
        String owner = pathOf(context.getParent());
        if (context.inArray()) {
            return owner + "[*]";
        }
        String key = context.getCurrentName();
        return owner + (PLAIN_KEY.matcher(key).matches() ? "." + key : "['" + key.replace("'", "\\'") + "']");
    }

    /** The lists that lie in no other. */
    List<String> outerLists() {
        return lists.stream()
                .filter(path -> path.indexOf("[*]") == path.length() - "[*]".length())
                .toList();
    }
}
