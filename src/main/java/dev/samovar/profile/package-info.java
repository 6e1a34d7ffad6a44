/** What is in some rows and what is wrong with them, and the steps and the route that would put it right. */
@NullMarked
package dev.samovar.profile;

import org.jspecify.annotations.NullMarked;
