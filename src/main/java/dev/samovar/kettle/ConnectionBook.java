package dev.samovar.kettle;

import org.jspecify.annotations.Nullable;

/** Where the connections of a translated file go: into the project that runs it, or into an import's samovar.yaml. */
@FunctionalInterface
interface ConnectionBook {
    /**
     * Returns the name that routes use, which is another if this one stands for other settings.
     *
     * @param settings null if the file leaves them to its surroundings, as with JNDI
     */
    String enter(String name, @Nullable Form settings);
}
