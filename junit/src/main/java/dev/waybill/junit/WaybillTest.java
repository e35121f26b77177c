package dev.waybill.junit;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Gives a test class a fresh queue manager. Its constructors and methods may take an {@code EmbeddedQueueManager} or a
 * {@code ConnectionFactory}. A command that fails makes the class fail.
 */
@Target(ElementType.TYPE)
@Retention(RetentionPolicy.RUNTIME)
@Inherited
@ExtendWith(WaybillExtension.class)
public @interface WaybillTest {
    /** MQSC scripts on the class path: beside the test class or, with a leading slash, from the root. */
    String[] scripts() default {};

    /** Commands to run after the scripts. */
    String[] mqsc() default {};

    String name() default "QM1";

    /** What follows {@code waybill-embedded://} in the URL. By default each class has its own, so classes can run at once. */
    String address() default "";
}
