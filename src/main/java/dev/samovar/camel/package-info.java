/** Routes as Camel runs them: their triggers, and the pieces that a RouteBuilder can use. */
package dev.samovar.camel;
