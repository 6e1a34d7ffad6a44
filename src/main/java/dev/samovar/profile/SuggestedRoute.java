package dev.samovar.profile;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The text of a route that applies the safe fixes of a profile, and offers the others as comments. */
public final class SuggestedRoute {
    private SuggestedRoute() {}

    /**
     * @param source the kind of the source and its path, and then any options
     * @param target the same for the target
     */
    public static String of(Profile profile, Map<String, String> source, Map<String, String> target) {
        List<Fix> fixes = profile.fixes();
        List<String> lines = new ArrayList<>();
        String input = source.values().iterator().next();
        lines.add("description: " + YamlText.of("Clean " + input));
        lines.add("from: " + mapping(source));
        if (fixes.stream().anyMatch(fix -> !fix.safe())) {
            lines.add("# Steps that would lose or invent values are switched off. To use one, remove its #.");
        }
        lines.add(fixes.isEmpty() ? "steps:  # nothing was found to clean" : "steps:");
        for (Fix fix : fixes) {
            lines.add("");
            lines.add("  " + YamlText.comment((fix.column() == null ? "" : fix.column() + ": ") + fix.finding()));
            lines.add((fix.safe() ? "  - " : "  #- ") + fix.step());
        }
        lines.add("");
        lines.add("to: " + mapping(target));
        return String.join("\n", lines) + "\n";
    }

    private static String mapping(Map<String, String> options) {
        return options.entrySet().stream()
                .map(option -> option.getKey() + ": " + YamlText.of(option.getValue()))
                .collect(Collectors.joining(", ", "{", "}"));
    }
}
