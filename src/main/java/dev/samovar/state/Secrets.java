package dev.samovar.state;

import dev.samovar.problem.Words;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.commons.lang3.StringUtils;

/** Values that messages must not show. Each is replaced by its variable, such as {@code ${env:TOKEN}}. */
public final class Secrets {
    /** Anything shorter is part of too many words and numbers, and protects nothing. */
    private static final int SHORTEST = 4;

    private static final List<String> TELLING_NAMES =
            List.of("pass", "pwd", "secret", "token", "key", "credential", "auth", "webhook", "密码", "密钥");

    private final Map<String, String> variables = new ConcurrentHashMap<>();

    /** Whether a parameter's name says that its value is a secret. */
    public static boolean isTelling(String name) {
        String lower = name.toLowerCase(Locale.ROOT);
        for (String word : TELLING_NAMES) {
            if (lower.contains(word)) {
                return true;
            }
        }
        return false;
    }

    public void add(String variable, String value) {
        if (value.strip().length() >= SHORTEST) {
            for (String spelling :
                    List.of(value.strip(), Words.printable(value), URLEncoder.encode(value, StandardCharsets.UTF_8))) {
                variables.putIfAbsent(spelling, "${" + variable + "}");
            }
        }
    }

    /** These secrets and the values of some parameters. */
    public Secrets with(Map<String, String> parameters) {
        Secrets wider = new Secrets();
        wider.variables.putAll(variables);
        for (Map.Entry<String, String> parameter : parameters.entrySet()) {
            wider.add(parameter.getKey(), parameter.getValue());
        }
        return wider;
    }

    public String hide(String text) {
        if (variables.isEmpty()) {
            return text;
        }
        List<String> values = new ArrayList<>(variables.keySet());
        values.sort(Comparator.comparing(String::length).reversed());
        StringBuilder hidden = new StringBuilder();
        for (int at = 0; at < text.length(); ) {
            at += copy(text, at, values, hidden);
        }
        return hidden.toString();
    }

    /** Copies a character or hides a value, and returns the length of either. */
    private int copy(String text, int at, List<String> values, StringBuilder hidden) {
        for (String value : values) {
            if (text.regionMatches(at, value, 0, SHORTEST)) {
                String rest = text.substring(at, Math.min(text.length(), at + value.length()));
                int shared = StringUtils.getCommonPrefix(rest, value).length();
                // Messages shorten long values, which leaves their beginnings.
                if (shared == value.length() || text.startsWith("…", at + shared)) {
                    hidden.append(variables.get(value));
                    return shared;
                }
            }
        }
        hidden.append(text.charAt(at));
        return 1;
    }
}
