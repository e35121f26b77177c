package dev.waybill.spring;

/** Where the application's queue manager is. A bean of this type takes the place of {@code waybill.url}. */
@FunctionalInterface
public interface WaybillConnectionDetails {
    String url();
}
