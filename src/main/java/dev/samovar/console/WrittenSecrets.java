package dev.samovar.console;

import dev.samovar.engine.Host;
import dev.samovar.state.Secrets;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The secrets that are written out in a route's text. The page gets a numbered stand-in for each, and what it sends
 * back has them put in again. They are found by their look, since a file with a mistake must keep them too.
 */
final class WrittenSecrets {
    private static final String MARK = "•••";
    private static final Pattern STAND_IN = Pattern.compile(MARK + "(\\d{1,4})•");
    private static final String NAME =
            "(?:password|passwd|passphrase|pwd|secret|token|authorization|cookie|api[-_]?key|access[-_]?key|secret[-_]?key)";
    private static final String VARIABLE = "\\$\\{[^}\\n]*}";
    private static final String VALUE = "[ \\t]+(?:\"((?:[^\"\\\\\\n]|\\\\.)++)\"|'((?:[^'\\n]|'')++)'";
    private static final String KEY = "[\\w-]{0,40}(?:" + NAME + "|webhook|dingtalk|wecom|feishu|slack)[\"']?:";
    private static final String OPTION = KEY + VALUE;

    /** Each has the secret in one of its groups. */
    private static final Pattern WRITTEN = Pattern.compile("(?im)"
            + String.join(
                    "|",
                    "^[ \\t#-]*+[\"']?" + OPTION + "|([^\\s{\\[\"'|>#](?:(?! #).)*+))",
                    "[{,]\\s*+[\"']?" + OPTION + "|([^\\s{\\[\"'][^,}\\n]*+))",
                    "^[ \\t-]*+" + KEY + "[ \\t]+[|>][-+]?[ \\t]*+\\n[ \\t]++(.++)",
                    "://[^/:@\\s\"']*+:([^\\s\"'?]+)@",
                    "[?&;][\\w.-]{0,40}(?:" + NAME + "|key|sig|signature|sign|code)=(RAW\\([^)\\n]*\\)|" + VARIABLE
                            + "|[^&;\\s\"',}]+)",
                    "https://(?:hooks\\.slack\\.com|open\\.(?:feishu\\.cn|larksuite\\.com))/([^\\s\"',}]+)"));

    private static final Pattern ONLY_VARIABLES =
            Pattern.compile("(?:Bearer |Basic |RAW\\()?(?:" + VARIABLE + ")+\\)?\\s*");
    private static final Pattern FROM_ENVIRONMENT = Pattern.compile("\\$\\{env:([^}]*)}");

    private final List<String> values = new ArrayList<>();
    private final String masked;

    WrittenSecrets(String text) {
        StringBuilder result = new StringBuilder();
        int done = 0;
        for (Matcher found = WRITTEN.matcher(text); found.find(); ) {
            for (int group = 1; group <= found.groupCount(); group++) {
                String value = found.group(group);
                if (value != null && !ONLY_VARIABLES.matcher(value).matches()) {
                    values.add(value);
                    result.append(text, done, found.start(group))
                            .append(MARK)
                            .append(values.size())
                            .append('•');
                    done = found.end(group);
                }
            }
        }
        masked = result.append(text, done, text.length()).toString();
    }

    String masked() {
        return masked;
    }

    String restore(String edited) {
        return STAND_IN.matcher(edited).replaceAll(found -> {
            int number = Integer.parseInt(found.group(1));
            return Matcher.quoteReplacement(
                    number >= 1 && number <= values.size() ? values.get(number - 1) : found.group());
        });
    }

    /** Blots out of a cell or a message these secrets, and those that a route's text takes from the environment. */
    UnaryOperator<String> blotter(String text, Host host) {
        List<String> all = new ArrayList<>(values);
        FROM_ENVIRONMENT
                .matcher(text)
                .results()
                .map(found -> found.group(1))
                .filter(Secrets::isTelling)
                .forEach(name -> all.add(Objects.toString(host.environment().apply(name), "")));
        all.removeIf(secret -> secret.length() < 4);
        return shown -> {
            String hidden = shown;
            for (String secret : all) {
                hidden = hidden.replace(secret, MARK);
            }
            return hidden;
        };
    }
}
