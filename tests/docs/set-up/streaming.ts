export declare function send(event: RunEvent): void;
