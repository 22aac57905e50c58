#!/usr/bin/env node
import { Program } from "./program.js";

new Program(__dirname).run(require);
