package dev.samovar.spec;

import dev.samovar.problem.Mistake;
import dev.samovar.problem.Place;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Gathers mistakes, so that the user hears of them all at once and from the top of the file down. */
final class Mistakes {
    private final List<Mistake.Item> items = new ArrayList<>();

    void add(Place place, String what, String remedy) {
        items.add(new Mistake.Item(place, what, remedy));
    }

    void add(Mistake mistake) {
        items.addAll(mistake.items());
    }

    void throwIfAny() {
        if (!items.isEmpty()) {
            items.sort(Comparator.comparingLong(item -> item.place().line()));
            throw new Mistake(items);
        }
    }
}
