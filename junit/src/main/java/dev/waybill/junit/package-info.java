/** A fresh queue manager for each JUnit 5 test class. */
@NullMarked
package dev.waybill.junit;

import org.jspecify.annotations.NullMarked;
