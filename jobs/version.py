"""The product's version. A change of it makes the next run mask every file again."""

VERSION = "0.2.0"
