package dev.samovar.format.html;

import dev.samovar.problem.Failure;
import dev.samovar.problem.Place;
import dev.samovar.problem.Words;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** Finds the tables of a page, and the selectors that a message can offer. */
final class Selectors {
    private static final int MOST_OFFERED = 10;

    private Selectors() {}

    /** The tables that a selector finds or that lie within what it finds; without one, the page's table of data. */
    static List<Element> tables(Document page, @Nullable Css selector, Place place) {
        List<Element> all = page.getElementsByTag("table");
        if (all.isEmpty()) {
            throw new Failure(place, "the page has no table.", "To read other elements, give  path  and  fields");
        }
        if (selector == null) {
            return List.of(onlyTable(all, place));
        }
        Set<Element> tables = new LinkedHashSet<>();
        for (Element found : selector.in(page)) {
            Element table = found.selectFirst("table");
            if (table != null) {
                tables.add(table);
            }
        }
        if (tables.isEmpty()) {
            List<String> others = selectorsOf(all);
            throw new Failure(
                    place,
                    "no table matches " + Words.quote(selector.text()) + ". The page has " + Words.list(others) + ".",
                    Words.didYouMean(selector.text(), others));
        }
        return List.copyOf(tables);
    }

    /** Pages also use tables for layout: around other tables, or as one line or one column. */
    private static Element onlyTable(List<Element> all, Place place) {
        List<Element> candidates = all.stream().filter(Selectors::holdsData).toList();
        candidates = candidates.isEmpty() ? all : candidates;
        if (candidates.size() > 1) {
            List<String> selectors = selectorsOf(candidates);
            throw new Failure(
                    place,
                    "the page has " + Words.count(candidates.size(), "table") + ": " + Words.list(selectors) + ".",
                    "Choose one with an html source, as in  table: " + Words.quote(selectors.get(0)));
        }
        return candidates.get(0);
    }

    private static boolean holdsData(Element table) {
        return HtmlRows.rowsOf(table).stream()
                        .filter(row -> row.childrenSize() > 1 && row.selectFirst("table") == null)
                        .limit(2)
                        .count()
                == 2;
    }

    private static List<String> selectorsOf(List<Element> elements) {
        return elements.stream().limit(MOST_OFFERED).map(Element::cssSelector).toList();
    }

    /** The commonest tags with their classes. */
    static List<String> ofRepeatedElements(Document page) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        for (Element element : page.body().getAllElements()) {
            String classes = String.join(".", element.classNames());
            counts.merge(element.normalName() + (classes.isEmpty() ? "" : "." + classes), 1, Integer::sum);
        }
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().reversed())
                .limit(MOST_OFFERED)
                .map(Map.Entry::getKey)
                .toList();
    }
}
