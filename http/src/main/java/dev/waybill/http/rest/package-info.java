/** The messaging and administrative REST APIs, in IBM MQ's form. */
@NullMarked
package dev.waybill.http.rest;

import org.jspecify.annotations.NullMarked;
