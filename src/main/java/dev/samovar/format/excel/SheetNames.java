package dev.samovar.format.excel;

import dev.samovar.flow.Stage;
import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** The names of the sheets of one workbook, which differ by more than letter case. Safe for several threads. */
final class SheetNames {
    private static final int LONGEST = 31;
    private static final Pattern FORBIDDEN = Pattern.compile("[:\\\\/?*\\[\\]\\p{Cntrl}]|^'|'$");

    private final Map<String, Place> owners = new HashMap<>();

    /** Targets may run at the same time; their stages are numbered in the order of the route, as in "to excel 2". */
    private final SortedMap<String, List<String>> byStage =
            new TreeMap<>(Comparator.comparingInt(String::length).thenComparing(Comparator.naturalOrder()));

    static void check(String name) {
        if (name.isEmpty() || name.length() > LONGEST || FORBIDDEN.matcher(name).find()) {
            throw new Mistake(
                    Place.NOWHERE,
                    "Excel does not allow a sheet named " + Words.quote(name) + ".",
                    "A name has 1 to " + LONGEST + " characters, none of  : \\ / ? * [ ]  and no ' at either end.");
        }
    }

    /** Takes the name that a target gives its sheet. */
    synchronized String claim(String name, Stage target) {
        Place owner = owners.get(name.toLowerCase(Locale.ROOT));
        if (owner != null) {
            throw new Mistake(
                    target.place(),
                    "the sheet " + Words.quote(name) + " of this workbook is also written at " + owner + ".",
                    "Give each target a name of its own with  sheet:");
        }
        owners.put(name.toLowerCase(Locale.ROOT), target.place());
        byStage.computeIfAbsent(target.name(), stage -> new ArrayList<>()).add(name);
        return name;
    }

    /** Takes the legal and free name that is nearest to this one; if need be it is cut short and numbered. */
    synchronized String claimLike(String wanted, Stage target) {
        String name = legal(wanted, "");
        for (int number = 2; owners.containsKey(name.toLowerCase(Locale.ROOT)); number++) {
            name = legal(wanted, " (" + number + ")");
        }
        return claim(name, target);
    }

    private static String legal(String wanted, String ending) {
        int end = Math.min(wanted.length(), LONGEST - ending.length());
        end -= end > 0 && Character.isHighSurrogate(wanted.charAt(end - 1)) ? 1 : 0;
        return FORBIDDEN.matcher(wanted.substring(0, end) + ending).replaceAll("_");
    }

    synchronized List<String> inOrder() {
        return byStage.values().stream().flatMap(List::stream).toList();
    }
}
