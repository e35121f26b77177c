/** Auto-configuration for Spring Boot. */
@NullMarked
package dev.waybill.spring;

import org.jspecify.annotations.NullMarked;
