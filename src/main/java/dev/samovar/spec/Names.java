package dev.samovar.spec;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** How Java's names are spelt for users. */
final class Names {
    private Names() {}

    /** Both {@code skipLast} and {@code SkipLast} give {@code skip-last}. */
    static String kebab(String camelCase) {
        StringBuilder name = new StringBuilder();
        for (int i = 0; i < camelCase.length(); i++) {
            char c = camelCase.charAt(i);
            if (i > 0 && Character.isUpperCase(c)) {
                name.append('-');
            }
            name.append(Character.toLowerCase(c));
        }
        return name.toString();
    }

    /** {@code SQL_SERVER} gives {@code sql-server}. */
    static String constant(String upperSnake) {
        return upperSnake.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The constants of an enum in their order; nothing for another class. */
    static List<String> constants(Class<?> type) {
        List<String> names = new ArrayList<>();
        if (type.isEnum()) {
            for (Object constant : type.getEnumConstants()) {
                names.add(constant(((Enum<?>) constant).name()));
            }
        }
        return names;
    }

    /** {@code ColumnName} gives "a column name". */
    static String phrase(Class<?> type) {
        String words = kebab(type.getSimpleName()).replace('-', ' ');
        return ("aeiou".indexOf(words.charAt(0)) >= 0 ? "an " : "a ") + words;
    }

    /** As in "drop, clear or clip". */
    static String either(List<String> names) {
        int last = names.size() - 1;
        return last < 1 ? String.join("", names) : String.join(", ", names.subList(0, last)) + " or " + names.get(last);
    }
}
