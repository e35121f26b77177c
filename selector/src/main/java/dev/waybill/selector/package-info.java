/** Message selectors: the parser, the evaluator and the index planner. */
@NullMarked
package dev.waybill.selector;

import org.jspecify.annotations.NullMarked;
