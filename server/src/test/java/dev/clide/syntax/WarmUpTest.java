package dev.clide.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class WarmUpTest {
    @Test
    void theSampleIsValid() {
        assertThat(WarmUp.run()).isZero();
    }
}
